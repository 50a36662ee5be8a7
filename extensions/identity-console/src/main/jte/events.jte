@import java.util.List
@param Frame frame
@param List<Event> events
<ol class="events">
  @for(Event event : events)
    <li>
      <div class="grow">
        <p><b><bdi>${event.actor()}</bdi></b> @template.phrase(frame, event.what())</p>
        @if(event.reason() != null)<blockquote>${event.reason()}</blockquote>@endif
      </div>
      <small>@template.when(frame, event.at())</small>
    </li>
  @endfor
</ol>
