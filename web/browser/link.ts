// A playground's code and launches as the fragment of an address, which no host gets to see.

export interface Shared {
  code: string;
  launches: string;
  schedule: string;
}

const prefix = "#code=";
const longestLink = 50_000;
const longestText = 500_000;

function through(bytes: BlobPart, stream: GenericTransformStream): Response {
  return new Response(new Blob([bytes]).stream().pipeThrough(stream));
}

export const isLink = (fragment: string): boolean => fragment.startsWith(prefix);

/** Nothing if it would be too long for a link. */
export async function fragmentOf(shared: Shared): Promise<string | undefined> {
  const text = JSON.stringify(shared);
  const bytes = new Uint8Array(await through(text, new CompressionStream("deflate")).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  // Mail and chat programs end a link at some signs.
  const fragment = prefix + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return fragment.length <= longestLink && text.length <= longestText ? fragment : undefined;
}

/** Nothing if the link is cut short, or was never one of ours. */
export async function sharedIn(fragment: string): Promise<Shared | undefined> {
  if (fragment.length > longestLink) return undefined;
  try {
    const base64 = fragment.slice(prefix.length).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (sign) => sign.charCodeAt(0));
    const text = await through(bytes, new DecompressionStream("deflate")).text();
    if (text.length > longestText) return undefined;
    const { code, launches, schedule } = JSON.parse(text);
    const areTexts = [code, launches, schedule].every((each) => typeof each === "string");
    return areTexts ? { code, launches, schedule } : undefined;
  } catch {
    return undefined;
  }
}
