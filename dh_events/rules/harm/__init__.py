"""From the damage rolled to the Hit Points marked. `pipeline` runs the stages in order."""
