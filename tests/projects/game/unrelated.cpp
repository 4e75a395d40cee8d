// It includes no product, so no product may cause it to be compiled.
