// Follows the report's own scripts. It swaps in each new board, and leaves its reader where they
// were.

const focusable = 'main a, main button, main input, main select, main summary, main [tabindex]';
const sameness = element => [element.closest('.board')?.id, element.closest('details')?.id,
                             element.getAttribute('href'), element.getAttribute('aria-label'),
                             element.matches('button') && element.textContent]
                                .join('|');

// Returns a function that does the same on the next board.
function readersState() {
  const all = selector => [...document.querySelectorAll(selector)];
  const searches = all('.find input').map(input => input.value);
  const orders =
      all('table').map(table => table.querySelector('[aria-sort]')).map(header => header && [
        header.textContent, header.getAttribute('aria-sort')
      ]);
  const opened = new Map(all('details').map(details => [sameness(details), details.open]));
  const scrolls = all('.scroller').map(each => [each.scrollLeft, each.scrollTop]);
  const focused = document.activeElement?.matches(focusable) && sameness(document.activeElement);
  const place = [scrollX, scrollY];
  return () => {
    all('.find input').forEach((input, i) => {
      input.value = searches[i] ?? '';
      if (input.value) input.dispatchEvent(new Event('input'));
    });
    all('table').forEach((table, i) => {
      const header =
          [...table.tHead.rows[0].cells].find(each => each.textContent === orders[i]?.[0]);
      for (let tries = 0; header && tries < 2 && header.getAttribute('aria-sort') !== orders[i][1];
           ++tries)
        header.querySelector('button').click();
    });
    for (const details of all('details'))
      details.open = opened.get(sameness(details)) ?? details.open;
    all('.scroller').forEach((each, i) => each.scrollTo(...scrolls[i] ?? [0, 0]));
    if (focused)
      all(focusable).find(each => sameness(each) === focused)?.focus({preventScroll: true});
    scrollTo(...place);
  };
}

async function refresh() {
  const response =
      await fetch('/', {cache: 'no-store', headers: {'If-None-Match': `W/"${version}"`}});
  if (response.status !== 200) return;
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  const restore = readersState();
  for (const part of ['h1', '.facts', 'main', '#data'])
    document.querySelector(part).replaceWith(fresh.querySelector(part));
  version = response.headers.get('ETag').split('"')[1];
  setUpRecord();
  restore();
}

(async () => {
  for (;;) {
    // At random, so that a room full of readers does not ask at once.
    await new Promise(done => setTimeout(done, 1500 + 2000 * Math.random()));
    if (!document.hidden) await refresh().catch(() => null);
  }
})();
