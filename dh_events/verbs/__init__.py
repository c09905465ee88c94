"""A folder for each topic of the reference, with each verb's intent, grammar and decision. `catalog` lists them."""
