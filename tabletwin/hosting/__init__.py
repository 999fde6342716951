"""What it takes to run the site on somebody's machine."""
