"""Text as people save and type it. Pure, so that a game's child process can use it too."""
