"""In: laid-out sheets. Out: working form fields, and the characters read back from them."""
