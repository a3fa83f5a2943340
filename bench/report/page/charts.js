// Charts with a log axis upwards. They are drawn at the size that they get, so text stays legible.

const chartHeight = 250;
const seriesColours =
    ['#6d63f2', '#1299a8', '#e0821a', '#d9488c', '#3a9f4d', '#3f8ae8', '#a8743c', '#8891a5'];

const brief = value => Number(value.toPrecision(3)).toLocaleString('en');

function inUnits(value, base, units) {
  const power = Math.min(
      Math.max(Math.floor(Math.log(value * 1.0001) / Math.log(base)), 0), units.length - 1);
  return `${brief(value / base ** power)} ${units[power]}`;
}

const asTime = ns => inUnits(ns, 1000, ['ns', 'µs', 'ms', 's']);
const asBytes = bytes => inUnits(bytes, 1024, ['B', 'KiB', 'MiB', 'GiB']);
const clipped = name => [...name].length > 32 ? [...name].slice(0, 31).join('') + '…' : name;

// Maps values onto pixels, with round ticks: powers of `base`, or finer ones if the range is
// narrow.
function logScale(values, from, to, base = 10) {
  const logs = values.map(Math.log);
  let [low, high] = [logs.reduce((a, b) => Math.min(a, b)), logs.reduce((a, b) => Math.max(a, b))];
  const margin = Math.max(0.1 * (high - low), 0.12);
  [low, high] = [low - margin, high + margin];

  const multiples = base === 2 ?
      [[1], [1, 1.25, 1.5, 1.75]] :
      [[1], [1, 3], [1, 2, 5], [1, 1.1, 1.2, 1.4, 1.6, 1.8, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9]];
  let ticks = [];
  for (const steps of multiples) {
    ticks = [];
    for (let power = Math.floor(low / Math.log(base)); power * Math.log(base) <= high; ++power) {
      ticks.push(...steps.map(step => step * base ** power));
    }
    ticks = ticks.filter(tick => Math.log(tick) >= low && Math.log(tick) <= high);
    if (ticks.length >= 3) break;
  }
  const stride = Math.ceil(
      ticks.length / Math.max(2, Math.floor(Math.abs(to - from) / (from < to ? 70 : 30))));
  return {
    at: value => from + (to - from) * (Math.log(value) - low) / (high - low),
    ticks: ticks.filter((_, i) => i % stride === 0),
  };
}

const plotLeft = 58;
const plotBottom = chartHeight - 24;

function verticalAxis(values, width, format) {
  const y = logScale(values, plotBottom, 6);
  const marks = y.ticks.flatMap(
      tick =>
          [svg('line', {class: 'grid', x1: plotLeft, x2: width, y1: y.at(tick), y2: y.at(tick)}),
           svg('text', {'x': plotLeft - 8, 'y': y.at(tick) + 4, 'text-anchor': 'end'},
               [format(tick)]),
  ]);
  return {y, marks};
}

const gridColumn = (x, text, anchor = 'middle') =>
    [svg('line', {class: 'grid', x1: x, x2: x, y1: 6, y2: plotBottom}),
     svg('text', {x, 'y': chartHeight - 6, 'text-anchor': anchor}, [text]),
];

// How to redraw each of those on the page.
const charts = [];

// `draw` takes a width and returns the chart's parts. Call `redraw` once the panel is on the page.
function chartPanel(title, caption, draw) {
  const chart = svg('svg', {'class': 'chart', 'role': 'img', 'aria-label': `${title}. ${caption}`});
  const panel = html(
      'figure', {class: 'card panel'},
      [html('h3', {}, [title]), html('small', {}, [caption]), chart]);
  const redraw = () => {
    chart.replaceChildren();
    fill(chart, {}, draw(Math.max(chart.getBoundingClientRect().width, 200)));
  };
  charts.push(redraw);
  return {panel, redraw};
}

// Names as many of the points as fit without touching.
function pointLabels(points, width) {
  const taken = points.length > 40 ? [] : points.map(({x, y}) => ({left: x - 5, right: x + 5, y}));
  return points.filter((point, i) => i < 20 || point.entry.builtin).flatMap(({entry, x, y}) => {
    const name = clipped(entry.name);
    const length = 6.8 * [...name].length;
    const places =
        [[x + 9, y], [x - 9 - length, y], [x - length / 2, y - 15], [x - length / 2, y + 15]];
    const place = places.map(([left, y]) => ({left, right: left + length, y}))
                      .find(
                          box => box.left >= plotLeft && box.right <= width && box.y > 6 &&
                              box.y < plotBottom - 4 &&
                              !taken.some(
                                  other => box.left < other.right && other.left < box.right &&
                                      Math.abs(box.y - other.y) < 13));
    if (!place) return [];
    taken.push(place);
    const [at, anchor] = place.left > x ? [place.left, 'start'] :
        place.right < x                 ? [place.right, 'end'] :
                                          [x, 'middle'];
    return [svg(
        'text', {'class': 'label', 'x': at, 'y': place.y + 4, 'text-anchor': anchor}, [name])];
  });
}

// Time against another figure. Null if no entry has both.
function scatterPanel(board, title, valueOf, format, base) {
  const entries = board.entries.filter(entry => entry.ns_per_case > 0 && valueOf(entry) > 0);
  if (entries.length < 2) return null;
  return chartPanel(title, 'Lower is faster. Both axes are logarithmic.', width => {
    const {y, marks} = verticalAxis(entries.map(entry => entry.ns_per_case), width, asTime);
    const x = logScale(entries.map(entry => valueOf(entry)), plotLeft, width - 20, base);
    const points =
        entries.map(entry => ({entry, x: x.at(valueOf(entry)), y: y.at(entry.ns_per_case)}));
    const dots = points.map(
        ({entry, x, y}) =>
            svg('circle', {
              class: entry.builtin ? 'point builtin' : 'point',
              cx: x,
              cy: y,
              r: points.length > 100 ? 3 : 5.5
            },
                [svg(
                    'title', {},
                    [`${entry.name}: ${asTime(entry.ns_per_case)}, ${format(valueOf(entry))}`])]));
    return [
      ...marks, ...x.ticks.flatMap(tick => gridColumn(x.at(tick), format(tick))), ...dots,
      ...pointLabels(points, width)
    ];
  });
}

// The best few of the entries that `isShown`, through the runs. Returns the panel and its `redraw`.
function historyPanel(board, trend, isShown) {
  const legend = html('ul', {class: 'legend'});
  const format = board.score ? brief : trend.anchor === null ? asTime : ratio => `${brief(ratio)}x`;
  const caption = board.score ?
      `${board.score.label}: ${board.score.better} is better.` :
      trend.anchor === null ?
      'Lower is faster. Times also depend on the machine.' :
      `Time relative to ${trend.anchor} in the same run. Choose a name to see it alone.`;
  const runs = trend.started.length;
  const sameDay = trend.started[0].slice(0, 10) === trend.started[runs - 1].slice(0, 10);
  const dateOf = run => trend.started[run].slice(...(sameDay ? [11, 16] : [0, 10]));

  let listed = [];
  let alone = null;

  const chart = chartPanel(trend.title, caption, width => {
    const series = alone ? [alone] : listed;
    if (series.length === 0) return [];

    const {y, marks} = verticalAxis(
        series.flatMap(({values}) => values.filter(value => value > 0)), width, format);
    const x = run => plotLeft + 6 + (width - plotLeft - 12) * run / (runs - 1);
    const columns = Math.min(runs, Math.max(2, Math.floor(width / 130)));
    for (let column = 0; column < columns; ++column) {
      const run = Math.round(column * (runs - 1) / (columns - 1));
      marks.push(...gridColumn(
          x(run), dateOf(run),
          run === 0            ? 'start' :
              run === runs - 1 ? 'end' :
                                 'middle'));
    }
    return marks.concat(series.flatMap(({entry, values, colour}) => {
      // The line breaks where the entry was absent or failed.
      const d =
          values
              .map(
                  (value, run) =>
                      value > 0 ? `${values[run - 1] > 0 ? 'L' : 'M'}${x(run)} ${y.at(value)}` : '')
              .join('');
      const dots = values.flatMap(
          (value, run) => value > 0 ?
              [
                svg('circle', {cx: x(run), cy: y.at(value), r: 3, fill: colour},
                    [svg(
                        'title', {}, [`${entry.name}: ${format(value)} on ${trend.started[run]}`])])
              ] :
              []);
      return [svg('path', {class: 'trend', d, stroke: colour}), ...dots];
    }));
  });

  // With one entry alone the axis closes in on it, which is how a small change is seen.
  function keyFor(series) {
    const button = html(
        'button', {'type': 'button', 'aria-pressed': false},
        [html('i', {style: `background:${series.colour}`}), clipped(series.entry.name)]);
    button.onclick = () => {
      alone = alone === series ? null : series;
      for (const each of legend.querySelectorAll('button'))
        each.setAttribute('aria-pressed', each === button && alone !== null);
      chart.redraw();
    };
    return html('li', {}, [button]);
  }

  function redraw() {
    listed = board.entries.map((entry, row) => ({entry, values: trend.values[row]}))
                 .filter(({values}, row) => isShown(row) && values.some(value => value > 0))
                 .slice(0, seriesColours.length)
                 .map((series, i) => ({...series, colour: seriesColours[i]}));
    alone = null;
    legend.replaceChildren(...listed.map(keyFor));
    chart.redraw();
  }

  chart.panel.append(legend);
  return {panel: chart.panel, redraw};
}
