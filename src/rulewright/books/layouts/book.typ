// The book arrives as JSON, and a string is never read as markup.
#let book = json(bytes(sys.inputs.book))
#let small = book.paper == "a5"
#let grey = luma(35%)

#set document(title: book.title)
#set page(paper: book.paper, margin: (x: 17mm, top: 20mm, bottom: 17mm))
#set text(font: "Libertinus Serif", size: 10.5pt)
#set par(justify: true, spacing: 0.95em)
#set table(stroke: (x: none, y: 0.4pt + luma(70%)))
#show table.cell.where(y: 0): strong
#show heading: it => block(width: 100%, above: 1.7em, below: 0.8em, sticky: true, align(center, text(14pt, it.body)))

#let piece((words, stress, number)) = {
  let body = (words, emph(words), strong(words)).at(stress)
  if number == none { body } else { link(label("s" + str(number)), body) }
}

#let blocks(all) = for (kind, pieces) in all {
  let body = pieces.map(piece).join()
  if kind == "rule" {
    block(stroke: (left: 1.5pt + luma(65%)), inset: (left: 8pt, y: 2pt), spacing: 0.7em, breakable: false, body)
  } else if kind == "choice" {
    block(inset: (left: 9.5pt), spacing: 0.7em, body)
  } else if kind == "verdict" {
    align(center, smallcaps(body))
  } else {
    // Weighing all of a paragraph's breaks together takes more than its share of time once it runs for pages.
    let long = pieces.map(it => it.first().len()).sum(default: 0) > 20000
    par(linebreaks: if long { "simple" } else { auto }, body)
  }
}

#let grid-of(rows, inset) = if rows.len() > 0 {
  let columns = (2fr,) + (1fr,) * (rows.first().len() - 1)
  block(above: 1.4em, table(columns: columns, inset: (x: 4pt, y: inset), table.header(..rows.first()), ..rows.slice(1).flatten()))
}

#page(align(center, {
  set par(justify: false)
  v(1fr)
  text(30pt, book.title)
  line(length: 30%, stroke: 0.6pt)
  block(width: 80%, emph(book.about))
  v(2fr)
  text(9pt, fill: grey, book.credit)
}))

#set page(numbering: "1", columns: if small { 1 } else { 2 })
#heading[How to play]
#blocks(book.advice)
#grid-of(book.abilities, 3pt)
#grid-of(book.record, 8pt)

// How many sections begin before a page. It halves the range at each step, since Typst keeps the result of every
// look-up: to look at all the sections for each page would take memory by the square of the book's length.
#let numbers = book.sections.map(((number, _)) => str(number))
#let sections-before(page) = {
  let (low, high) = (0, numbers.len())
  while low < high {
    let middle = calc.quo(low + high, 2)
    let found = query(label("s" + numbers.at(middle)))
    if found.len() > 0 and found.first().location().page() < page { low = middle + 1 } else { high = middle }
  }
  low
}

// A reader looks for sections and not for pages, so each page is headed by those that begin on it.
#set page(numbering: none, header: context {
  let page = here().page()
  let (first, beyond) = (sections-before(page), sections-before(page + 1))
  let ends = if first < beyond { (numbers.at(first), numbers.at(beyond - 1)).dedup() } else { () }
  align(if calc.odd(page) { right } else { left }, text(9pt, fill: grey, ends.join[–]))
})
#for (number, content) in book.sections {
  [#heading(level: 2, str(number))#label("s" + str(number))]
  blocks(content)
}
