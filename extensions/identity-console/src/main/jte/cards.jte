@import dev.canonid.Tenure
@import java.util.List
@param Frame frame
@param List<Card> cards
<div class="cards">
  @for(Card card : cards)
    <section class="panel">
      <header>
        <div>
          <small class="kicker">${card.heading()}</small>
          <h2>@if(card.label() == null)A new entity @else @template.link(frame, card.label(), true)@endif</h2>
        </div>
        @if(card.members() > 1)<small>${Words.number(card.members() - 1)} merged in</small>@endif
      </header>
      <ul class="rows ids">
        @for(Tenure tenure : card.shown())
          <li class="${card.marked().contains(tenure.alias()) ? "marked" : ""}">
            <bdi class="system">${tenure.alias().systemName().value()}</bdi>
            <span class="grow">
              <bdi class="id${tenure.role().isLive() ? "" : " retired"}">${tenure.alias().externalId().value()}</bdi>
              @if(card.marked().contains(tenure.alias()))<span class="badge claimed">both claim it</span>@endif
            </span>
            @template.role(tenure.role())
            <small class="since">since ${Words.date(tenure.start())}</small>
          </li>
        @else
          <li><small>It has no IDs.</small></li>
        @endfor
      </ul>
      @if(card.tenures().size() > card.shown().size())
        <p class="pager"><small>and ${Words.number(card.tenures().size() - card.shown().size())} more</small></p>
      @endif
    </section>
  @endfor
</div>
