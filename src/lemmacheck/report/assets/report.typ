// The look of the PDF. pdf.py writes calls to these functions, and nothing else.

#let grey = rgb("#565b62")
#let rule = rgb("#c9cdd2")
#let accent = rgb("#1b3f66")
#let (page-width, page-height) = (172mm, 255mm) // inside the margins of A4
#let room = page-width - 21mm // for a formula inside a card

#let report(title, footer, body) = {
  set document(title: title, keywords: "made by lemmacheck", date: none)
  set page(
    paper: "a4",
    margin: (x: 19mm, top: 19mm, bottom: 23mm),
    footer: context text(8.5pt, grey)[#footer #h(1fr) #counter(page).display("1 / 1", both: true)],
  )
  set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"), 10pt, lang: "en")
  set par(leading: 0.58em, spacing: 0.75em)
  set list(spacing: 0.65em, indent: 0.2em)
  show raw: set text(font: ("DejaVu Sans Mono", "New Computer Modern Math"), 0.98em)
  show link: set text(accent)
  show heading: set text(accent)
  show heading.where(level: 1): set text(14pt)
  show heading.where(level: 1): set block(above: 1.5em, below: 0.7em)
  show heading.where(level: 2): set text(11.5pt)
  body
}

#let quiet(body) = text(grey, body)
#let body-text(body) = par(body)
#let small-text(body) = block(above: 0.7em, text(0.88em, grey, par(body)))
#let place-text(body) = block(sticky: true, above: 0.9em, below: 0.7em, small-text(body))
#let lead-text(body) = block(sticky: true, above: 0.9em, par(body))
#let label-text(body) = block(sticky: true, above: 1.15em, below: 0.7em, text(accent, weight: "bold", smallcaps(body)))
#let verbatim(code) = block(fill: luma(246), inset: 5pt, width: 100%, raw(code, block: true))

#let badge(body, ink, ground) = box(
  fill: ground, radius: 2pt, inset: (x: 0.35em), outset: (y: 0.24em), text(0.9em, ink, weight: "semibold", body),
)

#let masthead(kind, title, byline) = block(width: 100%, stroke: (bottom: 0.8pt + accent), inset: (bottom: 0.8em), {
  block(text(grey, smallcaps[#kind · lemmacheck]))
  block(text(1.6em, accent, weight: "bold", par(leading: 0.4em, title)))
  if byline != [] { block(text(0.93em, grey, byline)) }
})

// The summary is set in the largest type in which it fits on one page.
#let first-page(shrink: true, body) = {
  place(hide(heading(level: 1)[Summary]))
  context {
    let fits(size) = measure(block(width: page-width, text(size, body))).height <= page-height - 2pt
    let size = if shrink { (10pt, 9.5pt, 9pt, 8.5pt, 8pt, 7.5pt, 7pt).find(fits) }
    set text(if size == none { 9.5pt } else { size })
    body
  }
  pagebreak(weak: true)
}

#let part(new-page, anchor, title) = {
  if new-page { pagebreak(weak: true) }
  [#heading(level: 1, title)#label(anchor)]
}

#let statement(status, anchor, title) = block(
  sticky: true, breakable: false, above: 1.4em, below: 0.8em, width: 100%, inset: (top: 0.7em), stroke: (top: 0.5pt + rule),
  grid(columns: (1fr, auto), gutter: 1em, align: top, [#heading(level: 2, title)#label(anchor)], pad(top: 0.15em, status)),
)

#let contents(statements) = context {
  let many = statements and query(heading.where(level: 2)).len() > 14
  if many { pagebreak(weak: true) }
  heading(level: 1, outlined: false, bookmarked: true)[Contents]
  show link: set text(black)
  show outline.entry.where(level: 1): set text(weight: if statements { "bold" } else { "regular" })
  set text(9.5pt)
  set outline.entry(fill: line(length: 100%, stroke: (paint: rule, thickness: 0.6pt, dash: "dotted")))
  outline(title: none, depth: if statements { 2 } else { 1 }, indent: 1em)
}

// A term that is wider than the line is scaled down to it.
#let fitted(term) = context {
  let room = room - 22mm // beside the margins of a step
  let width = measure(term).width
  if width <= room { box(term) } else { box(scale(room / width * 100%, reflow: true, box(width: width + 1pt, term))) }
}

// A formula, with its hypotheses beside it if they fit, and otherwise under it.
#let formula(body, given, breakable: false) = block(inset: (x: 1.5em), spacing: 0.85em, breakable: breakable, {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  par(leading: 0.7em, hanging-indent: 1.5em, {
    body
    if given != [] { h(2em, weak: true) + box(text(0.93em, top-edge: "cap-height", bottom-edge: "baseline", given)) }
  })
})

// A long formula breaks before a relation if that is enough, and otherwise before a + or a −.
// If one term would have to shrink beyond reading, the whole is shown as plain text.
#let long-formula(pieces, plain, given) = context {
  let widths = pieces.map(piece => piece.map(term => measure(term).width))
  if calc.max(..widths.flatten()) > 1.7 * room { return verbatim(plain) + par(given) }
  let body = for (i, (piece, sizes)) in pieces.zip(widths).enumerate() {
    if sizes.sum() <= room { box(piece.map(box).join()) } else {
      if i > 0 and widths.at(i - 1).sum() > room / 3 { linebreak() }
      piece.map(fitted).join()
    }
  }
  formula(body, given, breakable: widths.flatten().sum() > 6 * room)
}

#let card(head, ink, ground, defect, breakable, body) = block(
  width: 100%,
  spacing: 0.9em,
  breakable: breakable,
  stroke: (left: 1.8pt + if defect { ink } else { ground.darken(12%) }),
  fill: if defect { ground.lighten(75%) },
  inset: (left: 8pt, rest: if defect { 7pt } else { 2.5pt }),
  block(sticky: breakable and body != [], par(head)) + body,
)

// One step of a proof: its line, its formula over what it rests on, and its status over its id.
#let step(line, body, details, number, status, id, ink, ground, hangs, quiet, long) = block(
  width: 100%,
  spacing: 0pt,
  breakable: long,
  stroke: (left: 1.5pt + if quiet { ground } else { ink }),
  fill: if status == [#"slip"] { ground.lighten(60%) },
  inset: (left: 9mm + if hangs { 4mm } else { 0mm }, right: 27mm, y: 3pt),
  {
    place(left, dx: -8mm - if hangs { 4mm } else { 0mm }, dy: 1.5pt, text(7pt, grey, line))
    place(right, dx: 27mm, dy: 1pt, text(7.5pt, grey)[#number #text(ink, weight: "semibold", status) #text(6.5pt, id)])
    set text(9.5pt, if quiet { grey } else { black })
    block(spacing: 0pt, par(leading: 0.5em, hanging-indent: 1.5em, text(top-edge: "bounds", bottom-edge: "bounds", box(height: 0.68em) + body)))
    show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
    if details != [] { block(above: 3pt, text(8pt, grey, par(leading: 0.45em, details))) }
  },
)

#let ruled(columns, cells, ..options) = table(
  stroke: (_, y) => (top: if y <= 1 { 0.6pt + grey } else { 0.3pt + rule }),
  inset: (x: 0.5em, y: 0.42em),
  columns: columns.len(),
  ..options,
  table.header(..columns.map(strong)),
  ..cells,
  table.hline(stroke: 0.6pt + grey),
)

#let data-table(title, columns, cells, numeric, scale) = {
  if title != none { lead-text(text(0.93em, strong(title))) }
  block(above: 0.9em, below: 1.1em, breakable: cells.len() > 12 * columns.len(), {
    set text(0.9em * scale)
    ruled(columns, cells, align: (x, _) => if numeric and x > 0 { right } else { left })
  })
}

// The pass/fail table in two halves. A status that leaves its title no room goes under it.
#let scoreboard(rows) = {
  set text(0.86em)
  set par(leading: 0.5em, hanging-indent: 1em)
  let row((name, title, status)) = par[#name#h(0.6em)#text(0.93em, grey, title) #box(width: 1fr, h(0.3em))#sym.wj#status]
  let half = calc.ceil(rows.len() / 2)
  grid(
    columns: (1fr, 1fr),
    column-gutter: 1.6em,
    inset: (y: 0.42em),
    stroke: (top: 0.3pt + rule, bottom: 0.3pt + rule),
    ..range(half).map(i => (row(rows.at(i)), if i + half < rows.len() { row(rows.at(i + half)) })).flatten(),
  )
}

// A narrow figure has its caption beside it.
#let picture(file, caption) = block(breakable: false, width: 100%, above: 0.9em, below: 1em, context {
  let size = measure(image(file))
  let factor = calc.min(0.82, page-width / size.width, 0.8 * page-height / size.height)
  let caption = text(0.9em, par(caption))
  if size.width < 0.85 * page-width {
    grid(columns: (auto, 1fr), gutter: 1em, align: horizon, image(file, width: 0.7 * size.width), caption)
  } else {
    align(center, image(file, width: size.width * factor))
    caption
  }
})

#let graph(file, width, height, links) = {
  let unit = calc.min(1pt, page-width / width, 0.84 * page-height / height)
  align(center, block(width: width * unit, height: height * unit, {
    image(file, width: 100%, height: 100%)
    for (anchor, x, y, w, h) in links {
      place(top + left, dx: x * unit, dy: y * unit, link(label(anchor), box(width: w * unit, height: h * unit)))
    }
  }))
}
