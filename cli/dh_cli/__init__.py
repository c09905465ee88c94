"""The `dhlog` command. Its lines, commands, flags and JSON are public; its Python names are not."""
