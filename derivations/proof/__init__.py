"""What makes an answer proved. It imports no method, so it can be audited alone."""
