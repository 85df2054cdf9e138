/** Puts off building a schema until it is used. Building them all would delay every page load. */
export function lazily<Schema>(build: () => Schema): () => Schema {
  let schema: Schema | undefined;
  return () => {
    schema ??= build();
    return schema;
  };
}
