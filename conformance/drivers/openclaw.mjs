// Prints what OpenClaw's loader reads from each skill in a root, with its switches and gates.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [installed, root] = process.argv.slice(2);

// The bundle's files and exports have generated names, but its functions keep their own.
async function exported(prefix, name) {
  const files = readdirSync(join(installed, "dist")).filter((file) => file.startsWith(prefix));
  const paths = files.map((file) => join(installed, "dist", file));
  const path = paths.find((path) => readFileSync(path, "utf8").includes(`function ${name}(`));
  return Object.values(await import(pathToFileURL(path))).find((value) => value.name === name);
}

const load = await exported("local-loader-", "loadSingleSkillDirectory");
const policyOf = await exported("frontmatter-", "resolveSkillInvocationPolicy");
const metadataOf = await exported("frontmatter-", "resolveSkillManifestMetadata");
const answer = {};
for (const folder of readdirSync(root)) {
  const loaded = load({ skillDir: join(root, folder), rootRealPath: root, source: "test", maxBytes: 256000 });
  if (!loaded) continue;
  const { disableModelInvocation, userInvocable } = policyOf(loaded.frontmatter);
  const { os, requires, always } = metadataOf(loaded.frontmatter) ?? {};
  const lists = Object.entries({ os: os ?? [], ...(always ? {} : requires) });
  answer[folder] = {
    name: loaded.skill.name,
    description: loaded.skill.description,
    switches: { "disable-model-invocation": disableModelInvocation, "user-invocable": userInvocable },
    gates: lists.flatMap(([key, values]) => [...new Set(values)].map((value) => [key, value])).sort(),
  };
}
console.log(JSON.stringify(answer));
