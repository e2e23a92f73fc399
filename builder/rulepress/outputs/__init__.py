"""In: orders for files. Out: their bytes, made side by side, with what each one depended on."""
