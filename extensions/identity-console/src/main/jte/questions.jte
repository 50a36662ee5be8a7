@import java.util.List
@param Frame frame
@param List<Question> questions
<ul class="rows stacked">
  @for(Question question : questions)
    <li>
      <div class="grow">
        <a href="${frame.url(Links.review(question.review()))}"><b><bdi class="${Words.unbroken(question.one().text())}">${question.one().title()}</bdi> and <bdi class="${Words.unbroken(question.other().text())}">${question.other().text()}</bdi></b></a>
        <p class="quiet clamped">@template.phrase(frame, question.why())</p>
      </div>
      <small>@template.when(frame, question.review().openedAt())</small>
    </li>
  @endfor
</ul>
