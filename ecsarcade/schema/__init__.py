"""What content may say: places and errors, field types, and the expression compiler."""
