"""What `solve` gives, and how it is read and shown."""
