/** Puts off building a schema until it is used. Building them all adds a quarter to the runtime's start. */
export function lazily<Schema>(build: () => Schema): () => Schema {
  let schema: Schema | undefined;
  return () => {
    schema ??= build();
    return schema;
  };
}
