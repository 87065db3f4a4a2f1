// Asks for a file's encoding, and shows the file in the one that is picked.
import { useMemo, useState } from "preact/hooks";
import { decode, previewOf } from "../../encoding.ts";
import { encodingQuestions, type EncodingQuestion } from "../../state/decoding.ts";
import { t } from "../../state/settings.ts";
import { Callout } from "../../ui/Callout.tsx";
import { Button, Listing, Select } from "../../ui/controls.tsx";
import { Dialog } from "../../ui/Dialog.tsx";

/** The encodings of the WHATWG Encoding Standard, by what they are used for. GB18030 also reads GBK and GB2312. */
function encodingOptions(): [string, string][] {
  const groups: [string, string][] = [
    [t("Unicode", "统一码"), "utf-8 utf-16le utf-16be"],
    [t("Simplified Chinese", "简体中文"), "gbk gb18030"],
    [t("Traditional Chinese", "繁体中文"), "big5"],
    [t("Western", "西欧"), "windows-1252 iso-8859-15 macintosh"],
    [t("Japanese", "日文"), "shift_jis euc-jp iso-2022-jp"],
    [t("Korean", "韩文"), "euc-kr"],
    [t("Cyrillic", "西里尔文"), "windows-1251 koi8-r koi8-u ibm866 iso-8859-5 x-mac-cyrillic"],
    [t("Central European", "中欧"), "windows-1250 iso-8859-2 iso-8859-16"],
    [t("Baltic and Nordic", "波罗的海和北欧"), "windows-1257 iso-8859-4 iso-8859-10 iso-8859-13"],
    [t("Greek", "希腊文"), "windows-1253 iso-8859-7"],
    [t("Turkish and Maltese", "土耳其文和马耳他文"), "windows-1254 iso-8859-3"],
    [t("Hebrew", "希伯来文"), "windows-1255 iso-8859-8"],
    [t("Arabic", "阿拉伯文"), "windows-1256 iso-8859-6"],
    [t("Vietnamese", "越南文"), "windows-1258"],
    [t("Thai", "泰文"), "windows-874"],
    [t("Celtic", "凯尔特文"), "iso-8859-14"],
  ];
  return groups.flatMap(([use, labels]) =>
    labels.split(" ").map((label): [string, string] => [label, `${use} · ${label.toUpperCase()}`]),
  );
}

function Choice({ question: { fileName, bytes, current, answer } }: { question: EncodingQuestion }) {
  const [encoding, setEncoding] = useState(current ?? "utf-8");
  const text = useMemo(() => decode(bytes, encoding), [bytes, encoding]);
  const name = encoding.toUpperCase();
  return (
    <Dialog title={t(`The encoding of ${fileName}`, `${fileName} 的编码`)} onClose={() => answer()}>
      <p>
        {t(
          "A file does not say which encoding it was saved in. Pick the one in which these lines read right.",
          "文件本身不会说明它是用哪种编码保存的。请选择能让下面几行正常显示的编码。",
        )}
      </p>
      <Select label={t("Encoding", "编码")} value={encoding} options={encodingOptions()} onChange={setEncoding} />
      <Listing wrap text={previewOf(bytes, encoding)} />
      {text === undefined && (
        <Callout tone="warning">{t(`The file is not ${name} text.`, `这个文件不是 ${name} 文本。`)}</Callout>
      )}
      <div class="row">
        <Button look="primary" disabled={text === undefined} onClick={() => text !== undefined && answer({ text, encoding })}>
          {t("Use this encoding", "使用这种编码")}
        </Button>
        <Button onClick={() => answer()}>{t("Cancel", "取消")}</Button>
      </div>
    </Dialog>
  );
}

export function EncodingDialog() {
  const [question] = encodingQuestions.value;
  return question ? <Choice key={question} question={question} /> : null;
}
