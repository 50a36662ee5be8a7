@import dev.canonid.AliasRole
@param AliasRole role
@if(role == AliasRole.PRIMARY)
  <span class="badge good" title="The ID that this system is sent">primary</span>
@elseif(role == AliasRole.SECONDARY)
  <span class="badge" title="It leads here, but this system is sent another">secondary</span>
@else
  <span class="badge warn" title="It no longer leads here">retired</span>
@endif
