// The look of the PDF that pdf.py writes. The text is appended to this.
#set document(date: none)
#set page(paper: "a4", margin: (x: 2.3cm, y: 2.2cm), numbering: "1")
#set text(font: "Libertinus Serif", size: 10pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.55em, spacing: 0.8em)
#show heading.where(level: 1): set text(size: 17pt)
#show heading.where(level: 1): set par(justify: false)
#show heading.where(level: 2): set text(size: 12pt)
#show heading.where(level: 3): set text(size: 10.5pt)
#show link: set text(fill: rgb("#005a9c"))

#let aside(body) = block(inset: (x: 1.5em, y: 0.4em), body)
#let floating(body) = place(auto, float: true, clearance: 1.2em, block(width: 100%, text(size: 8.5pt, body)))
#let picture(path, caption) = floating[#image(path, width: 100%) #align(left, caption)]
#let ruled(caption, alignments, ..cells) = floating[
  #align(left, caption)
  #set par(justify: false)
  #show table.cell.where(y: 0): strong
  #align(center, table(
    columns: alignments.len(),
    align: alignments,
    inset: (x: 4pt, y: 2.6pt),
    stroke: (_, y) => if y == 0 { (top: 0.7pt, bottom: 0.4pt) },
    ..cells,
    table.hline(stroke: 0.7pt),
  ))
]

