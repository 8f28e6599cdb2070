// Searches through OpenCode 2's own providers, so that its user's choice and consent hold.

import type { HostSearchAnswer } from "../../runtime/adapter.js";

interface Result {
  url: string;
  title?: string;
  content?: string;
  time?: { published?: number };
}

interface Answer {
  providerID: string;
  results: Result[];
}

/** The part of the plugin's context that searches. */
export interface SearchApi {
  providers(): Promise<{ data: { id: string; name: string }[] }>;
  query(input: { query: string }): Promise<{ data: Answer }>;
}

/** The tool that ours replaces. */
export interface BuiltInSearch {
  execute(
    input: { query: string },
    call: object,
  ): Promise<{ output: { provider: string; results: Result[] } }>;
}

export async function searchThroughHost(
  api: SearchApi,
  builtIn: BuiltInSearch | undefined,
  query: string,
  call: object,
): Promise<HostSearchAnswer> {
  let answer: Answer;
  try {
    answer = (await api.query({ query })).data;
  } catch (error) {
    if (tagOf(error) !== "WebSearch.ProviderRequired" || !builtIn) throw explained(error);
    // Only the host's own tool can put the question of consent to the user, and keep the answer.
    const { output } = await builtIn.execute({ query }, call).catch((failure: unknown) => {
      throw explained(Object(failure).error ?? failure);
    });
    answer = { providerID: output.provider, results: output.results };
  }
  const named = (await api.providers()).data.find(({ id }) => id === answer.providerID);
  return {
    provider: named?.name ?? answer.providerID,
    results: answer.results.map(({ url, title = "", content = "", time }) => ({
      url,
      title,
      snippet: content,
      published: (time?.published && new Date(time.published).toJSON()) || "",
    })),
  };
}

function tagOf(error: unknown): unknown {
  return Object(error)["_tag"];
}

/** The host's errors have a tag and no message. Their causes may hold a key, so none is quoted. */
function explained(error: unknown): Error {
  const { providerID, cause, message } = Object(error);
  const status: unknown = Object(Object(cause).response).status;
  switch (tagOf(error)) {
    case "WebSearch.Request":
      return new Error(
        `OpenCode's provider ${providerID} failed${status ? ` with status ${status}` : ""}`,
      );
    case "WebSearch.Disabled":
      return new Error("Web search is turned off in OpenCode");
    default:
      return new Error(
        `OpenCode did not search${message ? ` (${message})` : ""}. The user can choose a provider in its setting websearch.provider`,
      );
  }
}
