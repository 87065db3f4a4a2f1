// The messages between embed.js, in the host's page, and our frames.

/** The attributes of <table-play>, which are also the query parameters of embed.html. */
export type EmbedOptions = Partial<Record<"panes" | "readonly" | "theme" | "lang" | "release" | "syntax" | "link", string>>;

/** "serve" and "show" each bring one end of a channel to the engine. */
export type ToEmbed =
  | { type: "serve" }
  | { type: "show"; options: EmbedOptions; program: string; streams: { name: string; text: string }[] }
  | { type: "restyle"; options: EmbedOptions };

export type FromEmbed = { type: "ready" } | { type: "height"; height: number };
