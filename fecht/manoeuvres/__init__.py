"""What fighters declare, and its resolution."""
