import type { Texture } from "pixi.js";
import type { EngineHost } from "../../page/scene/adapter.ts";

/**
 * Gives a texture's names, most specific first: its `Assets` aliases, its frame's name, its URL.
 * Only Pixi's cache knows aliases, and in a bundle that can be reached only as it is constructed.
 */
export function textureNamer(host: Pick<EngineHost, "onAssign">): (texture: Texture) => string[] {
  const aliases = new WeakMap<object, Set<string>>();
  /** A wait asks about every sprite on every frame, and most of them share a few textures. */
  let known = new WeakMap<Texture, { label: unknown; sourceLabel: unknown; names: string[] }>();

  host.onAssign<{ _cache?: unknown; _parsers?: unknown }>("_cacheMap", (owner) => {
    const cache = owner._cache;
    if (!(cache instanceof Map) || !owner._parsers) return;
    cache.set = (key, asset: Partial<Texture> | null): typeof cache => {
      known = new WeakMap();
      aliases.get(cache.get(key))?.delete(key);
      if (asset?.uvs && isName(key) && !isEndOf(asset.label, key)) {
        aliases.set(asset, (aliases.get(asset) ?? new Set<string>()).add(key));
      }
      return Map.prototype.set.call(cache, key, asset);
    };
  });

  return (texture) => {
    const [label, sourceLabel] = [texture.label, texture.source?.label];
    const last = known.get(texture);
    if (last && last.label === label && last.sourceLabel === sourceLabel) return last.names;
    const names = [...(aliases.get(texture) ?? []), label, sourceLabel].filter(isName);
    known.set(texture, { label, sourceLabel, names });
    return names;
  };
}

export function isName(name: unknown): name is string {
  return typeof name === "string" && name !== "" && !/^(data|blob):/.test(name);
}

/** A texture is also cached under its path, which says no more than its URL. */
export function isEndOf(url: string | undefined, key: string): boolean {
  return `/${url}`.endsWith(`/${key.replace(/^[./]+/, "")}`);
}
