import type { Effect } from "../effect.ts";
import { type Describer, GL, type Gl, Handles, newId, type StatePart } from "./gl.ts";
import { ALWAYS_LIVE, Binding, both, NOTHING, type Settings } from "./settings.ts";
import { bindingTarget, type Textures } from "./textures.ts";

/** One image that draws can go to. */
export interface Attachment {
  resource: object;
  part: string;
  /** The resources that give it its size and format. */
  allocation: readonly object[];
  /** Its `id` changes when a call that can be queued gives the image another size or format. */
  storage: { readonly id: number };
}

const MOST_REMEMBERED = 4096;

export class Framebuffer {
  /** Changes with the attachments. */
  id = newId();
  readonly handle: WebGLFramebuffer | null;
  colors: (Attachment | undefined)[] = [];
  depth: Attachment | undefined;
  stencil: Attachment | undefined;
  /** Draws and clears reach the colour attachments whose entry here is not `NONE`. */
  drawBuffers: number[];

  constructor(handle: WebGLFramebuffer | null) {
    this.handle = handle;
    this.drawBuffers = [handle ? GL.COLOR_ATTACHMENT0 : GL.BACK];
  }

  /** False if `point` is no attachment point. */
  attach(point: number, image: Attachment | undefined): boolean {
    const color = point - GL.COLOR_ATTACHMENT0;
    this.id = newId();
    const isCombined = point === GL.DEPTH_STENCIL_ATTACHMENT;
    const aspect = (name: string): Attachment | undefined =>
      image && { ...image, part: `${image.part} ${name}` };
    if (color >= 0 && color < 16) this.colors[color] = image;
    else if (!isCombined && point !== GL.DEPTH_ATTACHMENT && point !== GL.STENCIL_ATTACHMENT)
      return false;
    if (isCombined || point === GL.DEPTH_ATTACHMENT) this.depth = aspect("depth");
    if (isCombined || point === GL.STENCIL_ATTACHMENT) this.stencil = aspect("stencil");
    return true;
  }

  detach(resource: object): void {
    const unless = (image: Attachment | undefined): Attachment | undefined =>
      image?.resource === resource ? undefined : image;
    this.id = newId();
    this.colors = this.colors.map(unless);
    [this.depth, this.stencil] = [unless(this.depth), unless(this.stencil)];
  }
}

/** Follows where draws go. The canvas's own buffers are one more framebuffer, `screen`. */
export class Framebuffers implements StatePart {
  readonly screen = new Framebuffer(null);
  readonly draw = new Binding(this.screen);
  readonly read = new Binding(this.screen);
  readonly observers = {
    createFramebuffer: (handle: object) => this.#handles.add(handle, new Framebuffer(handle)),
    createRenderbuffer: (handle: object) => this.#renderbuffers.add(handle, imageOf(handle)),
  };
  readonly #bindsBoth = both(this.draw.effect, this.read.effect);
  readonly #handles = new Handles<Framebuffer>();
  readonly #renderbuffers = new Handles<Attachment>();
  /** By the storage of each attachment. */
  readonly #complete = new Map<string, boolean>();
  readonly #gl: Gl;
  readonly #settings: Settings;
  readonly #textures: Textures;
  readonly #isWebGl2: boolean;

  constructor(gl: Gl, settings: Settings, textures: Textures, isWebGl2: boolean) {
    this.#gl = gl;
    this.#settings = settings;
    this.#textures = textures;
    this.#isWebGl2 = isWebGl2;
    const { depth, stencil } = gl.getContextAttributes() ?? {};
    this.screen.colors = [imageOf({})];
    this.screen.depth = depth ? imageOf({}) : undefined;
    this.screen.stencil = stencil ? imageOf({}) : undefined;
  }

  /**
   * Whether a clear or a draw may count as overwriting. WebGL refuses them if the attachments do not
   * fit together, so it is asked once about each set of them, after `flush`.
   */
  canOverwrite(flush: (cause: string) => void): boolean {
    const { handle, colors, depth, stencil } = this.draw.value;
    // A lone image that cannot be drawn into has no earlier draws to lose.
    if (!handle || (!depth && !stencil && colors.length <= 1)) return true;
    const key = `${[depth, stencil, ...colors].map((one) => one && [one.storage.id, one.part].join(" "))}`;
    if (!this.#complete.has(key)) {
      flush("new framebuffer");
      if (this.#complete.size >= MOST_REMEMBERED) this.#complete.clear();
      const status = this.#gl.checkFramebufferStatus(GL.FRAMEBUFFER);
      this.#complete.set(key, status === GL.FRAMEBUFFER_COMPLETE);
    }
    return this.#complete.get(key) === true;
  }

  /** Call it when an image gets its storage by a call that is never queued. */
  storageChanged(): void {
    this.#complete.clear();
  }

  /** Undefined for an invalid target. */
  binding(target: number): Binding<Framebuffer> | undefined {
    if (target === GL.FRAMEBUFFER) return this.draw;
    if (!this.#isWebGl2) return undefined;
    if (target === GL.DRAW_FRAMEBUFFER) return this.draw;
    return target === GL.READ_FRAMEBUFFER ? this.read : undefined;
  }

  describerFor(name: string): Describer | undefined {
    switch (name) {
      case "bindFramebuffer":
        return ([target, handle]: [number, unknown]) => {
          const found = this.#handles.get(handle);
          if (found === undefined) return undefined;
          const effect = this.binding(target)?.set(found ?? this.screen);
          if (!effect || target !== GL.FRAMEBUFFER) return effect;
          this.read.value = this.draw.value;
          return this.#bindsBoth;
        };
      case "drawBuffers":
        return ([list]: [ArrayLike<number>]) => {
          const { value: framebuffer, reads } = this.draw;
          const buffers = Array.from(list);
          const first = framebuffer.handle ? GL.COLOR_ATTACHMENT0 : GL.BACK;
          if (buffers.some((id, at) => id !== GL.NONE && id !== first + at)) return undefined;
          if (!framebuffer.handle && buffers.length !== 1) return undefined;
          framebuffer.drawBuffers = buffers;
          return this.#settings.effectOf(name, buffers, framebuffer, reads);
        };
      case "framebufferRenderbuffer":
        return (parameters: number[]) => {
          const image = this.#renderbuffers.get(parameters[3]);
          const isValid = image !== undefined && parameters[2] === GL.RENDERBUFFER;
          return isValid ? this.#attach(name, parameters, image ?? undefined) : undefined;
        };
      case "framebufferTexture2D":
        return (parameters: [number, number, number, unknown, number]) => {
          const [, , face, handle, level] = parameters;
          const texture = this.#textures.handles.get(handle);
          if (texture && texture.target !== bindingTarget(face)) return undefined;
          return this.#attachTexture(name, parameters, handle, level, face);
        };
      case "framebufferTextureLayer":
        return (parameters: [number, number, unknown, number, number]) =>
          this.#attachTexture(name, parameters, parameters[2], parameters[3], parameters[4]);
      case "deleteFramebuffer":
        return ([handle]: [unknown]) => {
          const framebuffer = this.#handles.remove(handle);
          for (const binding of [this.draw, this.read])
            if (binding.value === framebuffer) binding.value = this.screen;
          return framebuffer && ALWAYS_LIVE;
        };
      case "deleteTexture":
        return ([handle]: [unknown]) => this.#detach(this.#textures.delete(handle)?.pixels);
      case "deleteRenderbuffer":
        return ([handle]: [unknown]) => this.#detach(this.#renderbuffers.remove(handle)?.resource);
      default:
        return undefined;
    }
  }

  #attachTexture(
    name: string,
    parameters: unknown[],
    handle: unknown,
    level: number,
    layer: number,
  ): Effect | undefined {
    const texture = this.#textures.handles.get(handle);
    if (!texture) return texture === null ? this.#attach(name, parameters, undefined) : undefined;
    const allocation = texture.allocationOf(level);
    const { pixels: resource, storage } = texture;
    const image = { resource, part: `${layer} ${level}`, allocation, storage };
    return this.#attach(name, parameters, image);
  }

  #attach(name: string, parameters: unknown[], image: Attachment | undefined): Effect | undefined {
    const [target, point] = parameters as [number, number];
    const binding = this.binding(target);
    if (!binding?.value.handle || !binding.value.attach(point, image)) return undefined;
    return this.#settings.effectOf(name, parameters, binding.value, binding.reads);
  }

  /** A deleted image leaves the bound framebuffers, and stays attached to any other. */
  #detach(resource: object | undefined): Effect | undefined {
    if (resource) for (const { value } of [this.draw, this.read]) value.detach(resource);
    return resource && ALWAYS_LIVE;
  }
}

function imageOf(resource: object): Attachment {
  return { resource, part: "", allocation: NOTHING, storage: { id: newId() } };
}
