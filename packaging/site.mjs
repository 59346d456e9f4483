// site.mjs SITE EMSCRIPTEN: writes into SITE what a static site takes from other projects, which
// is the compiler and all licence texts. EMSCRIPTEN is the folder of emcc.py.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { gzipSync } from "node:zlib";

const [site, emscripten] = process.argv.slice(2);
const root = join(import.meta.dirname, "..");
const clang = "node_modules/@yowasp/clang";
const text = (...path) =>
  readFileSync(join(...path), "utf8")
    .replaceAll("\r", "")
    .trim();

// Not named .gz, which some hosts take as leave to unpack it on the way.
mkdirSync(join(site, "compiler"), { recursive: true });
writeFileSync(
  join(site, "compiler/clang.bin"),
  gzipSync(readFileSync(join(root, "web", clang, "gen/llvm.core.wasm"))),
);

function packageLicence(path) {
  const folder = join(root, "web", path);
  const names = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  if (names.length === 0) throw new Error(`${path} has no licence text`);
  return [path.split("node_modules/").at(-1), names.map((name) => text(folder, name)).join("\n\n")];
}

const { packages } = JSON.parse(text(root, "web/package-lock.json"));
const headerOnly = join(root, "packaging/licences");
const licences = [
  ["smemlab", text(root, "LICENSE")],
  // Clang's package has no licence text. The one of libc++ is that of all LLVM.
  [
    "Clang and LLVM (as built by @yowasp/clang), libc++, libc++abi, libunwind and compiler-rt",
    text(emscripten, "system/lib/libcxx/LICENSE.TXT"),
  ],
  ["Emscripten", text(emscripten, "LICENSE")],
  ["musl", text(emscripten, "system/lib/libc/musl/COPYRIGHT")],
  ...readdirSync(headerOnly).map((name) => [parse(name).name, text(headerOnly, name)]),
  ...Object.keys(packages)
    .filter((path) => path !== "" && path !== clang && !packages[path].dev)
    .map(packageLicence),
];
const rule = "=".repeat(78);
// The first character tells a browser the encoding, which a host may not.
writeFileSync(
  join(site, "licences.txt"),
  `\ufeffThis site is made with the following software.\n${licences
    .map(([name, licence]) => `\n${rule}\n${name}\n${rule}\n\n${licence}\n`)
    .join("")}`,
);
