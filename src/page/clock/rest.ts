const REST_MS = 4;

/** A moment of real time, between two looks at something that sends no event. */
export function rest(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, REST_MS));
}
