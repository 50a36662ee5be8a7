@param Frame frame
@param Run.Queue page
@template.layout(frame, "Sagas", body = @`
  <h1>Sagas</h1>
  <p class="lead">A saga takes several steps across your systems, and undoes them if one fails. A stuck one can do neither.</p>
  @if(page.stuck() == 0)
    <section class="panel empty">
      <h2>No saga is stuck</h2>
      <p>One gets stuck when a step can be neither finished nor undone, or nobody knows how it ended.</p>
    </section>
  @else
    <section class="panel">
      <header><h2>${Words.count(page.stuck(), "stuck saga")}</h2><small>Oldest first</small></header>
      <ul class="rows stacked">
        @for(Run run : page.page().items())
          <li>
            <div class="grow">
              <a href="${frame.url(run.path())}"><b><bdi>${run.title()}</bdi></b></a>
              <p class="quiet clamped">${Words.capital(run.place())}@if(run.cause() != null) · ${Words.withoutClassName(run.cause())}@endif</p>
            </div>
            <small>@template.when(frame, run.changedAt())</small>
          </li>
        @endfor
      </ul>
      @template.pager(frame = frame, slice = page.page(), path = "/sagas", cursor = "after")
    </section>
  @endif
`)
