import { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { WARNING_HEADER } from "../../web/manifest.js";
import { Documents, Failure, Health, ManyTexts, OneText, Query, Senses, Word, Words } from "./schemas.js";

const SCHEMAS = { OneText, ManyTexts, Word, Words, Documents, Senses, Health, Failure };
type Name = keyof typeof SCHEMAS;

const uri = (name: string): string => `#/components/schemas/${name}`;

function body(description: string, ...names: Name[]): object {
  const references = names.map((name) => ({ $ref: uri(name) }));
  const schema = references.length > 1 ? { oneOf: references } : references[0];
  return { description, content: { "application/json": { schema } } };
}

function components(): object {
  const registry = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(SCHEMAS)) registry.add(schema, { id });
  // As input, the answers' objects stay open to new fields.
  const { schemas } = z.toJSONSchema(registry, { uri, io: "input" });
  return Object.fromEntries(Object.entries(schemas).map(([id, { $schema, $id, ...schema }]) => [id, schema]));
}

/** The OpenAPI description of the server. */
export function describeApi(): object {
  const failures = {
    400: body("The request is not valid.", "Failure"),
    403: body("The Host or Origin is not this server's. See --allow-host.", "Failure"),
    500: body("A worker thread failed and has been replaced, or a temporary file could not be written.", "Failure"),
    503: body("The queue is full, or the server is stopping. See Retry-After.", "Failure"),
  };
  const tag = {
    operationId: "tag",
    summary: "Give each content word of a text, or of a corpus, its sense",
    requestBody: { required: true, ...body("One text, or several.", "OneText", "ManyTexts") },
    responses: {
      200: {
        ...body("`words` for `text`, and `documents` for `texts`.", "Words", "Documents"),
        headers: {
          [WARNING_HEADER]: {
            description: "Some text is not in the inventory's language, and got no senses.",
            schema: { type: "string" },
          },
        },
      },
      413: body("The body is larger than --max-body, or its work more than --max-work.", "Failure"),
      ...failures,
    },
  };
  const { $schema, ...query } = z.toJSONSchema(Query);
  const lookup = {
    operationId: "lookup",
    summary: "The senses of a word in any of its forms, or the one that a sense key or synset id names",
    parameters: [{ name: "q", in: "query", required: true, schema: query, example: "plants" }],
    responses: { 200: body("None, if the inventory does not know `q`.", "Senses"), ...failures },
  };
  const health = {
    operationId: "health",
    summary: "Whether the server is ready",
    responses: {
      200: body("The model is loaded.", "Health"),
      403: failures[403],
      503: body("The server is stopping.", "Failure"),
    },
  };
  return {
    openapi: "3.1.0",
    info: { title: manifest.name, version: manifest.version, description: manifest.description },
    paths: { "/tag": { post: tag }, "/lookup": { get: lookup }, "/health": { get: health } },
    components: { schemas: components() },
  };
}
