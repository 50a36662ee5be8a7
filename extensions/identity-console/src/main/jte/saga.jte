@param Frame frame
@param Run.Detail page
!{Run run = page.run();}
@template.layout(frame, run.title(), body = @`
  <div class="narrow">
    <div class="heading">
      <h1><bdi>${run.title()}</bdi></h1>
      @if(frame.mayWrite() && run.stuck())
        <p class="buttons">
          @if(run.inDoubt())<a class="button" href="${frame.url(run.path() + "/settle")}">It took effect</a>@endif
          <a class="button" href="${frame.url(run.path() + "/resume")}">Resume</a>
        </p>
      @endif
    </div>
    <p class="note${run.stuck() ? " warn" : ""}">
      It is ${run.place()}.
      @if(run.stuck())${run.inDoubt() ? "That step may or may not have taken effect. Say so if it did, and resume it only if it did not." : "Remove the cause, and then resume it."}@endif
    </p>
    <section class="panel">
      <header><h2>Steps</h2></header>
      <ol class="rows">
        @for(Run.Leg leg : page.legs())
          <li>
            <div class="grow">
              @if(leg.path() == null)${Words.capital(leg.name())}@else<a href="${frame.url(leg.path())}">${Words.capital(leg.name())}</a>@endif
              @if(leg.error() != null)<p class="quiet cause">${leg.error()}</p>@endif
            </div>
            <span class="badge ${leg.tone()}">${leg.status()}</span>
          </li>
        @endfor
      </ol>
    </section>
    <dl class="panel padded facts">
      <dt>About</dt><dd>@template.link(frame, run.entity(), true)</dd>
      <dt>Started</dt><dd>${Words.time(run.startedAt())}</dd>
      <dt>Last moved</dt><dd>${Words.time(run.changedAt())}</dd>
      <dt>Saga ID</dt><dd class="id whole">${run.id().toString()}</dd>
    </dl>
    @template.actions(frame, page.history())
  </div>
`)
