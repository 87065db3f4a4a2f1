// The markup of two-line blocks with line numbers, as Hugo 0.111 and MkDocs with pymdownx.highlight write it, less the colours.

const hugoNumber = "white-space:pre;-webkit-user-select:none;user-select:none;margin-right:0.4em";

const eachLine = (lines: string[], write: (line: string, number: number) => string) =>
  lines.map((line, index) => write(`${line}\n`, index + 1)).join("");

const block = (inner: string) => `<div class="highlight tableplay" data-panes="result">${inner}</div>`;

export const numberedBlocks: Record<string, (lines: string[]) => string> = {
  hugoInline: (lines) =>
    block(
      `<pre><code class="language-java" data-lang="java">${eachLine(lines, (line, number) => `<span style="display:flex;"><span style="${hugoNumber}">${number}</span><span>${line}</span></span>`)}</code></pre>`,
    ),
  hugoClasses: (lines) =>
    block(
      `<pre class="chroma"><code>${eachLine(lines, (line, number) => `<span class="line"><span class="ln"><a class="lnlinks" href="#">${number}</a></span><span class="cl">${line}</span></span>`)}</code></pre>`,
    ),
  mkdocsInline: (lines) =>
    block(
      `<span class="filename">Job.java</span><pre><span></span><code>${eachLine(lines, (line, number) => `<a href="#"><span class="linenos">${number}</span></a>${line}`)}</code></pre>`,
    ),
  mkdocsTable: (lines) =>
    block(
      `<table class="highlighttable"><tr><td class="linenos"><pre>1\n2</pre></td><td class="code"><pre><code>${lines.join("\n")}</code></pre></td></tr></table>`,
    ),
};
