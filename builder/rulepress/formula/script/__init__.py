"""In: formulas as plain data. Out: the ES5 that works them out inside a sheet."""
