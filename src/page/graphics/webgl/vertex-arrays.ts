import type { GlBuffer } from "./buffers.ts";
import { type Describer, Handles, type StatePart } from "./gl.ts";
import { ALWAYS_LIVE, Binding, type Settings } from "./settings.ts";

/** A change replaces the object, so that a draw can keep it as it was. */
export interface Attribute {
  readonly enabled?: boolean;
  readonly divisor?: number;
  readonly buffer?: GlBuffer | null;
  /** The arguments of `vertexAttribPointer`. */
  readonly pointer?: readonly number[];
}

export interface VertexArray {
  readonly handle: object | null;
  readonly indices: Binding<GlBuffer | null>;
  readonly attributes: (Attribute | undefined)[];
}

/** Every browser has at least this many attributes. */
const ATTRIBUTES = 16;

/** Follows where a draw's vertices come from. */
export class VertexArrays implements StatePart {
  readonly bound: Binding<VertexArray>;
  readonly observers = {
    createVertexArray: (handle: object) => this.#handles.add(handle, this.#create(handle)),
  };
  readonly #handles = new Handles<VertexArray>();
  readonly #default: VertexArray;
  readonly #settings: Settings;
  readonly #vertices: Binding<GlBuffer | null>;

  /** `vertices` is the binding of `ARRAY_BUFFER`. */
  constructor(settings: Settings, vertices: Binding<GlBuffer | null>) {
    this.#settings = settings;
    this.#vertices = vertices;
    this.bound = new Binding(undefined as unknown as VertexArray);
    this.#default = this.#create(null);
    this.bound.value = this.#default;
  }

  /** False if an enabled attribute has no buffer, which makes every draw fail. */
  get isComplete(): boolean {
    return !this.bound.value.attributes.some((given) => given?.enabled && !given.buffer);
  }

  describerFor(name: string): Describer | undefined {
    switch (name) {
      case "bindVertexArray":
        return ([handle]: [unknown]) => {
          const found = this.#handles.get(handle);
          return found === undefined ? undefined : this.bound.set(found ?? this.#default);
        };
      case "deleteVertexArray":
        return ([handle]: [unknown]) => {
          const array = this.#handles.remove(handle);
          if (this.bound.value === array) this.bound.value = this.#default;
          return array && ALWAYS_LIVE;
        };
      case "enableVertexAttribArray":
      case "disableVertexAttribArray":
        return this.#setter(name, () => ({ enabled: name === "enableVertexAttribArray" }));
      case "vertexAttribDivisor":
        return this.#setter(name, ([, divisor]) => ({ divisor }));
      case "vertexAttribPointer":
        return this.#setter(name, (pointer) => ({ buffer: this.#vertices.value, pointer }));
      case "vertexAttribIPointer":
        return this.#setter(name, () => ({ buffer: this.#vertices.value, pointer: undefined }));
      default:
        // These set the value of an attribute that has no array.
        if (!/^vertexAttribI?\d/.test(name)) return undefined;
        return ([index, list]: [number, ArrayLike<number>?]) =>
          this.#settings.effectOf(name, [index, list?.length]);
    }
  }

  #setter(name: string, change: (parameters: number[]) => Attribute): Describer {
    const usesBuffer = name.endsWith("Pointer");
    const reads = usesBuffer ? [this.bound, this.#vertices] : this.bound.reads;
    return (parameters: [number]) => {
      const { value: array } = this.bound;
      const index = parameters[0] | 0;
      if (index >= 0 && index < ATTRIBUTES)
        array.attributes[index] = { ...array.attributes[index], ...change(parameters) };
      const key = usesBuffer ? [this.#vertices.value, ...parameters] : parameters;
      return this.#settings.effectOf(name, key, array, reads);
    };
  }

  #create(handle: object | null): VertexArray {
    return {
      handle,
      indices: new Binding<GlBuffer | null>(null, this.bound.reads),
      attributes: [],
    };
  }
}
