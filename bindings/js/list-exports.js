// Prints what the package exports, one fact a line, for tests/release/surface.sh: each name, the
// public members of each class and object type, and the strings that a union allows.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const root = process.argv[2] ?? fileURLToPath(new URL(".", import.meta.url));
/** @type {Record<string, string>} */
const entries = JSON.parse(readFileSync(join(root, "package.json"), "utf8")).exports;
const modules = Object.entries(entries)
  .filter(([, file]) => file.endsWith(".js"))
  .map(([entry, file]) => [entry, join(root, file.replace(/dist(.*)\.js$/, "src$1.ts"))]);
const program = ts.createProgram(
  modules.map(([, source]) => source),
  { strict: true, target: ts.ScriptTarget.ES2022, module: ts.ModuleKind.NodeNext, types: [] },
);
const checker = program.getTypeChecker();

/** @param {ts.Declaration} declaration */
function isOursAndPublic(declaration) {
  const name = ts.getNameOfDeclaration(declaration);
  return (
    declaration.getSourceFile().fileName.startsWith(join(root, "src")) &&
    // These come from the field tables, which C's list holds to the promise.
    !declaration.getSourceFile().fileName.startsWith(join(root, "src", "generated")) &&
    !(name && ts.isPrivateIdentifier(name)) &&
    !(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier) &&
    !ts.getJSDocTags(declaration).some((tag) => tag.tagName.text === "internal")
  );
}

/** @param {string} owner @param {ts.Type} type */
function listMembers(owner, type) {
  for (const part of type.isUnion() ? type.types : [type]) {
    if (part.isStringLiteral()) console.log(`choice ${owner}: ${part.value}`);
    for (const member of checker.getPropertiesOfType(part)) {
      if (member.declarations?.some(isOursAndPublic)) {
        console.log(`member ${owner}.${checker.symbolToString(member)}`);
      }
    }
  }
}

for (const [entry, source] of modules) {
  const file = program.getSourceFile(source);
  const module = file && checker.getSymbolAtLocation(file);
  if (!module) throw new Error(`${source} is not a module`);
  for (const exported of checker.getExportsOfModule(module)) {
    const aliased = exported.flags & ts.SymbolFlags.Alias;
    const symbol = aliased ? checker.getAliasedSymbol(exported) : exported;
    if (!symbol.declarations?.some(isOursAndPublic)) continue;
    const name = `${entry} ${exported.name}`;
    if (symbol.flags & ts.SymbolFlags.Value) {
      console.log(`value ${name}`);
      listMembers(`${name} (static)`, checker.getTypeOfSymbol(symbol));
    }
    if (symbol.flags & ts.SymbolFlags.Type) {
      console.log(`type ${name}`);
      listMembers(name, checker.getDeclaredTypeOfSymbol(symbol));
    }
  }
}
