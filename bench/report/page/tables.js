// Sorting and finding in a leaderboard.

function makeSortable(table) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  const headers = [...table.tHead.rows[0].cells];
  const collator = new Intl.Collator(undefined, {numeric: true});

  function sortBy(header) {
    const sign = header.getAttribute('aria-sort') === 'ascending' ? -1 : 1;
    for (const other of headers) other.removeAttribute('aria-sort');
    header.setAttribute('aria-sort', sign > 0 ? 'ascending' : 'descending');

    const numeric = header.dataset.sort === 'number';
    const keyed = rows.map(row => {
      const cell = row.cells[header.cellIndex];
      return {
        row,
        key: numeric ? cell.dataset.key : (cell.querySelector('.name') ?? cell).textContent
      };
    });
    // Rows without a figure stay at the end, whichever way the rest go.
    keyed.sort(
        (a, b) => (a.key === '') - (b.key === '') ||
            sign * (numeric ? a.key - b.key : collator.compare(a.key, b.key)));
    body.replaceChildren();
    fill(body, {}, keyed.map(({row}) => row));
  }

  for (const header of headers.filter(each => each.dataset.sort)) {
    const button = html('button', {type: 'button'}, [header.textContent]);
    button.onclick = () => sortBy(header);
    header.replaceChildren(button);
  }
}

// Hides the rows and details that do not match. Returns whether a row, by its number, is shown.
function makeFindable(section, onChange) {
  const rows = [...section.querySelector('tbody').rows];
  const texts = rows.map(
      row => `${row.cells[1].textContent} ${row.lastElementChild.textContent}`.toLowerCase());
  const find = section.querySelector('.find');
  find.hidden = rows.length <= 8;
  find.querySelector('input').oninput = event => {
    const wanted = event.target.value.trim().toLowerCase();
    rows.forEach((row, i) => row.hidden = !texts[i].includes(wanted));
    for (const other of section.querySelectorAll('.sheet, .families tbody tr'))
      other.hidden = rows[other.dataset.row].hidden;
    const shown = rows.filter(row => !row.hidden).length;
    find.firstElementChild.textContent = wanted ? `${shown} of ${rows.length}` : '';
    onChange();
  };
  return row => !rows[row].hidden;
}
