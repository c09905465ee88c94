"""Actions in corrected order, and the lines that add to them or revise them."""
