"""What every request passes through, each as pure ASGI. `routes` puts them in order."""
