@param Frame frame
@param Task.Detail page
!{Task task = page.task(); var item = task.item();}
@template.layout(frame, task.title(), body = @`
  <div class="narrow">
    <div class="heading">
      <h1>${task.title()} <span class="badge ${task.tone()}">${Words.of(item.state())}</span></h1>
      @if(frame.mayWrite())
        <p class="buttons">
          @if(task.unknownTarget().isPresent())<a class="button" href="${frame.url(task.path() + "/complete")}">It took effect</a>@endif
          @if(task.canBeRetried())<a class="button" href="${frame.url(task.path() + "/retry")}">Retry</a>@endif
          @if(task.canBeDiscarded())<a class="button wary" href="${frame.url(task.path() + "/discard")}">Discard</a>@endif
        </p>
      @endif
    </div>
    <p class="note ${task.tone()}">${task.meaning()}</p>
    @if(!page.reviews().isEmpty())
      <section class="panel" id="reviews">
        <header><h2>Open reviews of its entity</h2></header>
        @template.questions(frame, page.reviews())
      </section>
    @endif
    <dl class="panel padded facts">
      @if(item.cause().isPresent())<dt>Why</dt><dd class="cause">${item.cause().get()}</dd>@endif
      @if(task.entity() != null)<dt>About</dt><dd>@template.link(frame, task.entity(), true)</dd>@endif
      @if(item.key().isPresent())<dt>Key</dt><dd><bdi class="id">${item.key().get()}</bdi></dd>@endif
      <dt>Attempts</dt><dd>${item.attempts()}</dd>
      <dt>Created</dt><dd>${Words.time(item.createdAt())}</dd>
      @if(item.dueAt().isPresent())<dt>Next due</dt><dd>${Words.time(item.dueAt().get())}</dd>@endif
      <dt>Work ID</dt><dd class="id whole">${item.id().toString()}</dd>
    </dl>
    @template.actions(frame, page.history())
  </div>
`)
