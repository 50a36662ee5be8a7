@import java.util.List
@param Frame frame
@param List<Task> tasks
<ul class="rows stacked">
  @for(Task task : tasks)
    <li>
      <div class="grow">
        <a href="${frame.url(task.path())}"><b>${task.title()}</b></a>
        <span class="badge ${task.tone()}" title="${task.meaning()}">${Words.of(task.item().state())}</span>
        <p class="quiet clamped">@if(task.entity() != null)<bdi>${task.entity().title()}</bdi> · @endif${task.summary()}</p>
      </div>
      <small>@template.when(frame, task.item().createdAt())</small>
    </li>
  @endfor
</ul>
