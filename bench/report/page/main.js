// Brings the page to life.

function showLocalDate() {
  const started = document.getElementById('started');
  const date = new Date(started.textContent);
  if (isNaN(date)) return;
  started.dateTime = started.textContent;
  started.textContent = date.toLocaleString(undefined, {dateStyle: 'long', timeStyle: 'long'});
}

function drawThumbnail(holder, board) {
  const picture = board.entries.find(entry => entry.showcase)?.showcase;
  holder.hidden = !picture;
  if (!picture) return;
  const drawing = drawScene(board.scenes[picture.scene], 'A case from this board');
  drawing.paint(picture.frames[firstToShow(picture.frames)]);
  holder.append(drawing.node);
}

// A failure is drawn when it is first opened, since a board can have hundreds.
function setUpFailure(details, board) {
  const entry = board.entries[details.dataset.row];
  const draw = () => {
    if (!details.open || !entry.showcase || details.querySelector('.player')) return;
    details.querySelector('.sheet-body').prepend(makePlayer(board, entry));
  };
  details.ontoggle = draw;
  draw();
}

function setUpBoard(section, board, trend) {
  let history = null;
  const isShown = makeFindable(section, () => history?.redraw());
  section.querySelectorAll('table').forEach(makeSortable);
  if (trend) history = historyPanel(board, trend, isShown);
  const scatters = [
    board.score &&
        scatterPanel(
            board, `Speed against ${board.score.label.toLowerCase()}`, entry => entry.score, brief,
            10),
    ...board.figures.map(
        ({key, label}) => scatterPanel(
            board, `Speed against ${label.toLowerCase()}`, entry => entry.figures[key], brief, 10)),
    scatterPanel(board, 'Speed against size', entry => entry.code_bytes, asBytes, 2),
  ].filter(Boolean);
  const panels = [...scatters.map(chart => chart.panel), solvePanel(board), history?.panel];
  fill(section.querySelector('.panels'), {}, panels.filter(Boolean));
  for (const chart of [...scatters, history]) chart?.redraw();
  for (const details of section.querySelectorAll('.failure')) setUpFailure(details, board);
}

function openLinkedDetails() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target?.matches('.sheet')) return;
  for (let each = target; each; each = each.parentElement.closest('details')) each.open = true;
  target.scrollIntoView({block: 'nearest'});
}

// A site calls it again for each new board.
function setUpRecord() {
  const page = JSON.parse(document.getElementById('data').textContent);
  charts.length = 0;
  showLocalDate();
  for (const holder of document.querySelectorAll('.thumbnail')) {
    drawThumbnail(holder, page.record.boards[holder.dataset.board]);
  }
  for (const section of document.querySelectorAll('.board')) {
    setUpBoard(
        section, page.record.boards[section.dataset.board], page.trends[section.dataset.board]);
  }
}

setUpTheme();
setUpRecord();
addEventListener('resize', () => charts.forEach(redraw => redraw()));
addEventListener('hashchange', openLinkedDetails);
openLinkedDetails();
