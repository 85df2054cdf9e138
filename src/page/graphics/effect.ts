// These are made for most WebGL calls. They are classes because the build gives every object literal a
// private prototype, which takes several times as long as making the object.

/** Pixels of an image, or bytes of a buffer from `left` to `right`. */
export class Area {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;

  constructor(left: number, bottom: number, right: number, top: number) {
    this.left = left;
    this.bottom = bottom;
    this.right = right;
    this.top = top;
  }

  contains(other: Area): boolean {
    if (other === this) return true;
    const { left, bottom, right, top } = other;
    return this.left <= left && this.bottom <= bottom && this.right >= right && this.top >= top;
  }

  within(clip: Area): Area {
    if (clip.contains(this)) return this;
    return new Area(
      Math.max(this.left, clip.left),
      Math.max(this.bottom, clip.bottom),
      Math.min(this.right, clip.right),
      Math.min(this.top, clip.top),
    );
  }
}

export const EVERYWHERE = new Area(-Infinity, -Infinity, Infinity, Infinity);

/**
 * What a write replaces. `true`: its whole area. A function: the same if it says so, which is costly
 * to find out. A string: only what another write with the same string wrote.
 */
export type Overwrites = boolean | (() => boolean) | string;

/** The `part` of a write to state: the settings, bindings and buffers that any draw may use. */
export const STATE = "state";

export class Write {
  /** Any object that stands for the thing written, such as a texture or a setting. */
  readonly resource: object;
  /** `STATE`, or which of the resource's images. */
  readonly part: string;
  /** Nothing outside this is written. */
  readonly area: Area;
  readonly overwrites: Overwrites;

  constructor(resource: object, part: string, area: Area, overwrites: Overwrites) {
    this.resource = resource;
    this.part = part;
    this.area = area;
    this.overwrites = overwrites;
  }
}

/** A read of one area of an image. It may also read all of the resource's other images. */
export class AreaRead {
  readonly resource: object;
  readonly part: string;
  readonly area: Area;

  constructor(resource: object, part: string, area: Area) {
    this.resource = resource;
    this.part = part;
    this.area = area;
  }
}

/** What a call does. One with no writes is always live. */
export class Effect {
  readonly writes: readonly Write[];
  /** Each of these may be read whole. */
  readonly reads: readonly object[];
  areaRead: AreaRead | undefined;
  readonly readsAllState: boolean;
  /** For `findDeadCalls`: its count of live calls when it last found this effect dead. */
  deadAt = -1;

  constructor(writes: readonly Write[], reads: readonly object[], readsAllState: boolean) {
    this.writes = writes;
    this.reads = reads;
    this.readsAllState = readsAllState;
  }
}
