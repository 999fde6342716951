"""The table's page, its socket, and the dispatcher that both hand presses to."""
