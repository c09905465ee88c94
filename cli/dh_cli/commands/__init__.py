"""What `dhlog` can be asked to do. Each module loads only when one of its commands runs."""
