package charset

// lookUp knows only UTF-8. The tables of other encodings would add to every download, and the page has the browser's own.
func lookUp(label string) (Encoding, bool) { return Encoding{Name: UTF8}, label == UTF8 }
