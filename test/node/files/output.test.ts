import { spawnSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readText } from "../../../src/node/files/files.js";
import { temporaryName } from "../../../src/node/files/leftovers.js";
import { checkWritable, writeWhole } from "../../../src/node/files/output.js";
import { writeResumably } from "../../../src/node/files/resume.js";
import { vectorCache } from "../../../src/node/models/vector-cache.js";
import { collect, folderWith } from "../../helpers.js";

const textOf = async (path, encoding) => (await collect(readText(path, encoding))).join("");

describe("leftovers", () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const ofEndedRun = (name) => temporaryName(name).replace(`.${process.pid}-`, `.${pid}-`);
  const PARTIAL = "out.0123456789abcdef.partial";

  test("of ended runs go when the output is written, and no one else's files do", async () => {
    const [abandoned, remote] = [temporaryName("out"), `other.${pid}-elsewhere-a.tmp`];
    const kept = ["other", "out.1.tmp", "out.tmp", ofEndedRun("out.2"), remote];
    const gone = [ofEndedRun("out"), `out.${pid}-0.tmp`, abandoned, PARTIAL, PARTIAL.replace("partial", "checkpoint")];
    const folder = folderWith(Object.fromEntries([...kept, ...gone].map((name) => [name, ""])));
    utimesSync(join(folder, abandoned), 0, 0);
    for (const name of ["out", "other"]) await writeWhole(join(folder, name), "x");
    expect(readdirSync(folder).sort()).toEqual([...kept, "out"].sort());
  });

  test.each(["another", "the same"])("of a live run stay while %s run finishes", async (identity) => {
    const folder = folderWith();
    const path = join(folder, "out");
    const write = async (identity, chunksFrom) =>
      writeResumably({ path, target: await checkWritable(path), identity, chunksFrom, warn() {} });
    await write("the same", async function* () {
      yield "a";
      await write(identity, (first) => ["a", "b"].slice(first));
      yield "b";
    });
    expect([readdirSync(folder), await textOf(path)]).toEqual([["out"], "ab"]);
  });

  test("go from the cache of vectors", () => {
    const live = temporaryName("b");
    const folder = folderWith({
      a: "",
      [ofEndedRun("a")]: "",
      [live]: "",
      [`c.${crypto.randomUUID().replace(/^./, "f")}.tmp`]: "",
    });
    vectorCache(folder, () => {});
    expect(readdirSync(folder).sort()).toEqual(["a", live]);
  });
});

describe("writeWhole", () => {
  test("leaves the old file, and nothing else, after a failure", async () => {
    const folder = folderWith({ out: "old" });
    function* failing() {
      yield "new";
      throw new Error("stop");
    }
    await expect(writeWhole(join(folder, "out"), failing())).rejects.toThrow("stop");
    expect([readdirSync(folder), readFileSync(join(folder, "out"), "utf8")]).toEqual([["out"], "old"]);
    await expect(writeWhole(folder, "x")).rejects.toThrow("is a folder");
  });

  test("keeps links and permissions, and packs .gz", async () => {
    const folder = folderWith({ real: "old" });
    const [real, link] = [join(folder, "real"), join(folder, "link.gz")];
    chmodSync(real, 0o600);
    symlinkSync(real, link);
    await writeWhole(link, ["a", "b"]);
    expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777, readFileSync(real)[0]]).toEqual([
      true,
      0o600,
      0x1f,
    ]);
    expect(await textOf(link)).toBe("ab");
  });
});

describe("writeResumably", () => {
  /** Returns the chunk that the run started at. */
  async function write(path, identity, failAt) {
    let start = -1;
    async function* chunksFrom(first) {
      start = first;
      for (let i = first; i < 4; i++) {
        if (i === failAt) throw new Error("stop");
        yield `${identity}${i}`;
      }
    }
    await writeResumably({ path, target: await checkWritable(path), identity, chunksFrom, warn() {} });
    return start;
  }

  test.each(["out", "out.gz"])("goes on with %s only for the same run, and tidies up", async (name) => {
    const folder = folderWith({ [name]: "old" });
    const path = join(folder, name);
    await expect(write(path, "a", 2)).rejects.toThrow("the same command goes on");
    await expect(write(path, "b", 3)).rejects.toThrow("stop");
    expect(await textOf(path)).toBe("old");
    expect(await write(path, "a")).toBe(2);
    expect([readdirSync(folder), await textOf(path)]).toEqual([[name], "a0a1a2a3"]);
  });

  test.each([".partial", ".checkpoint"])("starts again if the %s file is cut short", async (ending) => {
    const folder = folderWith();
    const path = join(folder, "out");
    await expect(write(path, "a", 2)).rejects.toThrow("stop");
    truncateSync(
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(ending)),
      ),
      3,
    );
    expect([await write(path, "a"), await textOf(path)]).toEqual([0, "a0a1a2a3"]);
  });
});
