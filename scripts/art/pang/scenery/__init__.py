"""Parts that many places share."""
