"""The programs that draw the pictures of the bundled games."""
