import { type Failure, failure } from "../../protocol/envelope.ts";

export interface PageSummary {
  /** The name by which a request chooses this tab. It outlives reloads. */
  page: string;
  url: string;
  /** Differs for each page load. Two hosts that share a page give the same one. */
  pageId?: string;
  status?: string;
  /** Which host has it, in a list that covers several. */
  port?: number;
}

/** `wanted` is a page's name or a part of its URL. Without it, every page matches. */
export function matchPages<Page extends PageSummary>(pages: Page[], wanted?: string): Page[] {
  const text = wanted?.trim().toLowerCase();
  if (!text) return pages;
  const named = pages.filter(({ page }) => page === text);
  return named.length > 0 ? named : pages.filter(({ url }) => url.toLowerCase().includes(text));
}

export function ambiguousPage(pages: PageSummary[]): Failure {
  const error = `Several pages are open: ${listed(pages)}. Choose one with "page" (--page): its name, or a part of its URL.`;
  return failure("ambiguous_page", error, { pages });
}

export function unknownPage(wanted: string, pages: PageSummary[]): Failure {
  const error = `No page has the name ${JSON.stringify(wanted.slice(0, 80))}, or has it in its URL. Open pages: ${listed(pages)}.`;
  return failure("unknown_page", error, { pages });
}

function listed(pages: PageSummary[]): string {
  return pages.map(({ page, url }) => `${page} (${url})`).join(", ");
}
