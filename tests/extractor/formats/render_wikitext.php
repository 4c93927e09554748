<?php
// Renders a JSON array of wikitext strings from standard input to a JSON array of HTML strings.
require_once getenv( 'MW_INSTALL_PATH' ) . '/maintenance/Maintenance.php';

class RenderPages extends Maintenance {
	public function execute() {
		$parser = MediaWiki\MediaWikiServices::getInstance()->getParser();
		$title = Title::newFromText( 'Test' );
		$options = ParserOptions::newFromAnon();
		$render = static function ( $wikitext ) use ( $parser, $title, $options ) {
			$saved = $parser->preSaveTransform( $wikitext, $title, $options->getUserIdentity(), $options );
			return $parser->parse( $saved, $title, $options )->getRawText();
		};
		echo json_encode( array_map( $render, json_decode( stream_get_contents( STDIN ) ) ) );
	}
}

$maintClass = RenderPages::class;
require_once RUN_MAINTENANCE_IF_MAIN;
