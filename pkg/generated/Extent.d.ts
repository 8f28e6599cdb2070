export type Extent = "main" | "whole" | "source";
