/**
 * What a reply is expected to be.
 */
export type Form = "RawFile" | "MarkdownSource" | "Spec" | "SwaggerSettings" | "GithubReadme" | "GithubFolder" | "GithubIssue" | "GithubComments" | "GithubGist" | "ExchangeAnswerLink" | "ExchangeQuestion" | "ExchangeAnswers" | "DiscourseTopic" | "DiscoursePosts";
