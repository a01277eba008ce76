"""From files to a `Game`: read, merge, check and compile."""
