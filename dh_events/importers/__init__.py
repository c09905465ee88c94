"""Other tools' files to an intent. Each format gives plain mappings; `fields` names them and `blocks` checks them."""
