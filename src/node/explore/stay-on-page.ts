/**
 * Runs in each frame of the game, as its source text. It cancels a link, a popup or a download before
 * the browser begins it, so that the game goes on at once and the same way each time.
 */
export function stayOnPage({ reporter, pages }: Record<"reporter" | "pages", string>): void {
  const report = (kind: string, url: unknown): void =>
    void Reflect.get(window, reporter)?.(kind, URL.parse(`${url}`, location.href)?.href ?? "");
  const nothing = (): void => {};

  window.open = (url = "about:blank", target = "_blank") => {
    if (/^_(self|top|parent)$/.test(target)) location.assign(url);
    else report("popup", url);
    // Null would be a fault of the game's only under explore.
    const members = { focus: nothing, blur: nothing, close: nothing, postMessage: nothing };
    const document = window.document.implementation.createHTMLDocument();
    return { ...members, document, closed: true, location: {} } as unknown as Window;
  };

  const cancelLink = (link: unknown, event?: Event): boolean => {
    if (!(link instanceof HTMLAnchorElement) || !link.href || event?.defaultPrevented) return false;
    const isPopup =
      /^_blank$/i.test(link.target) ||
      (event as MouseEvent)?.ctrlKey ||
      (event as MouseEvent)?.shiftKey;
    if (!isPopup && !link.hasAttribute("download")) return false;
    report(link.hasAttribute("download") ? "download" : "popup", link.href.slice(0, 200));
    event?.preventDefault();
    return true;
  };
  window.addEventListener("click", (event) =>
    event.composedPath().some((part) => cancelLink(part, event)),
  );
  const { click } = HTMLElement.prototype;
  HTMLAnchorElement.prototype.click = function (this: HTMLAnchorElement): void {
    if (this.isConnected || !cancelLink(this)) click.call(this);
  };

  if (window !== window.top) return;
  let hasPlayed = false;
  for (const type of ["keydown", "pointerdown"])
    window.addEventListener(type, () => (hasPlayed = true), true);
  type Navigating = Event & { destination: { url: string; sameDocument: boolean } };
  Reflect.get(window, "navigation")?.addEventListener("navigate", (event: Navigating) => {
    const { origin, pathname, href } = new URL(event.destination.url);
    const isOwn =
      origin === location.origin &&
      (pathname === location.pathname || new RegExp(pages).test(pathname) || !hasPlayed);
    if (isOwn || event.destination.sameDocument) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    report("navigation", href);
  });
}
