// All dice fall through this.

/** From 0 up to 1. */
export function random() {
  return Math.random();
}
